// The title, the tabs and the settings. On a narrow screen the tabs collapse into a menu.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { View } from "engine";
import { type Dispatch, Buttons, PushButton } from "./controls";

export function Header({ view, dispatch }: { view: View; dispatch: Dispatch }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);

  /** The focus must not stay on a tab that is hidden. */
  function closeMenu(): void {
    if (document.activeElement?.closest(".menu")) opener.current?.focus();
    setOpen(false);
  }

  useEffect(() => {
    if (!isOpen) return;
    const controller = new AbortController();
    function close(event: Event): void {
      const isOutside = !(event.target as Element).closest("header");
      if (event instanceof KeyboardEvent ? event.key === "Escape" : isOutside) closeMenu();
    }
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, close, { signal: controller.signal });
    return () => {
      controller.abort();
    };
  }, [isOpen]);

  const navigate: Dispatch = (name) => {
    closeMenu();
    dispatch(name);
  };

  return (
    <header>
      <h1>
        <span lang="es">El Ajedrecista</span> <small>Torres Quevedo, 1912</small>
      </h1>
      <button
        type="button"
        name="menu"
        ref={opener}
        aria-expanded={isOpen}
        aria-description={view.tabs_label}
        onClick={() => {
          setOpen(!isOpen);
        }}
      >
        {view.tabs.find((tab) => tab.pressed)?.label}
      </button>
      <div class={isOpen ? "menu open" : "menu"}>
        <nav aria-label={view.tabs_label}>
          <Buttons buttons={view.tabs} dispatch={navigate} />
        </nav>
        <PushButton button={view.sound} dispatch={dispatch} />
      </div>
      {view.languages.map((language) => (
        <span lang={language.name}>
          <PushButton button={language} dispatch={dispatch} />
        </span>
      ))}
    </header>
  );
}
