// Buttons, menus and fields.

import type { JSX, TargetedEvent, TargetedSubmitEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Button, Field, Menu, Setting } from "engine";
import { isDoubleTap } from "./double_tap";

/** Sends a control's name, and its value if it has one. `View::resolve_action` maps them to an action. */
export type Dispatch = (name: string, value?: string) => void;

/** The callbacks through which controls reach the engine. */
export interface EventHandlers {
  dispatch: Dispatch;
  /** Passes PGN files to be reviewed. Pasted text is a file with no name. */
  load: (files: File[]) => void;
}

const PLAIN_TEXT_ATTRIBUTES = { spellcheck: false, autocomplete: "off", autocapitalize: "off" } as const;

/** A longer paste goes straight to the engine, since laying it out would freeze the page. */
const MAX_PASTE_LENGTH = 100_000;
/** The content of the PGN text area, which is kept while another screen is shown. */
let pasted = "";

export function Buttons({ buttons, dispatch }: { buttons: Button[]; dispatch: Dispatch }): JSX.Element {
  return (
    <>
      {buttons.map((button) => (
        <PushButton key={button.name} button={button} dispatch={dispatch} />
      ))}
    </>
  );
}

/** Uses `aria-disabled`, since a `disabled` button would lose the keyboard focus. */
export function PushButton({ button, dispatch }: { button: Button; dispatch: Dispatch }): JSX.Element {
  return (
    <button
      type="button"
      name={button.name}
      aria-label={button.face ? button.label : undefined}
      aria-pressed={button.pressed ?? undefined}
      aria-disabled={button.disabled}
      aria-keyshortcuts={button.key ?? undefined}
      onClick={(event) => {
        if (!button.disabled && !(button.is_irreversible && isDoubleTap(event))) dispatch(button.name);
      }}
    >
      {button.face ?? button.label}
    </button>
  );
}

export function Settings({ settings, handlers }: { settings: Setting[]; handlers: EventHandlers }): JSX.Element {
  function renderControl(setting: Setting): JSX.Element {
    switch (setting.kind) {
      case "Menu":
        return (
          <label key={setting.name}>
            <span>{setting.label}</span>
            <Select menu={setting} dispatch={handlers.dispatch} />
          </label>
        );
      case "Fen":
        return <FenField key={setting.kind} field={setting} dispatch={handlers.dispatch} />;
      case "Paste":
        return <PasteField key={setting.kind} field={setting} load={handlers.load} />;
      case "Name":
        return <NameField key={setting.kind} field={setting} dispatch={handlers.dispatch} />;
      case "File":
        return <FileButton key={setting.kind} label={setting.label} load={handlers.load} />;
    }
  }

  return <div class="settings">{settings.map(renderControl)}</div>;
}

export function Select({ menu, dispatch }: { menu: Menu; dispatch: Dispatch }): JSX.Element {
  return (
    <select
      name={menu.name}
      aria-label={menu.label}
      value={menu.selected}
      onChange={(event) => {
        dispatch(menu.name, event.currentTarget.value);
      }}
    >
      {menu.choices.map(({ value, label }) => (
        <option value={value}>{label}</option>
      ))}
    </select>
  );
}

/** A form with one text field, named "text". */
function TextForm(props: { field: Field; send: (text: string) => void; children: JSX.Element }): JSX.Element {
  function submit(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    props.send(new FormData(event.currentTarget).get("text") as string);
  }

  return (
    <form onSubmit={submit}>
      <label>
        <span>{props.field.label}</span>
        {props.children}
      </label>
      <button>{props.field.button}</button>
    </form>
  );
}

function FenField({ field, dispatch }: { field: Field; dispatch: Dispatch }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  // The text is replaced only when the position changes, so that a FEN with an error can be corrected.
  useLayoutEffect(() => {
    if (input.current) input.current.value = field.text;
  }, [field.text]);

  function send(text: string): void {
    dispatch("fen", text);
  }

  return (
    <TextForm field={field} send={send}>
      <input name="text" {...PLAIN_TEXT_ATTRIBUTES} ref={input} />
    </TextForm>
  );
}

function NameField({
  field,
  dispatch,
}: {
  field: Extract<Setting, { kind: "Name" }>;
  dispatch: Dispatch;
}): JSX.Element {
  const { label, text, max_length } = field;

  function send(event: TargetedEvent<HTMLInputElement>): void {
    dispatch("name", event.currentTarget.value);
  }

  return (
    <label>
      <span>{label}</span>
      <input name="name" spellcheck={false} autocomplete="off" maxLength={max_length} value={text} onInput={send} />
    </label>
  );
}

function PasteField({ field, load }: { field: Field; load: EventHandlers["load"] }): JSX.Element {
  function send(text: string): void {
    load([new File([text], "")]);
  }

  function paste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.length <= MAX_PASTE_LENGTH) return;
    event.preventDefault();
    send(text);
  }

  function storeText(event: TargetedEvent<HTMLTextAreaElement>): void {
    pasted = event.currentTarget.value;
  }

  return (
    <TextForm field={field} send={send}>
      <textarea
        name="text"
        {...PLAIN_TEXT_ATTRIBUTES}
        rows={2}
        defaultValue={pasted}
        onPaste={paste}
        onInput={storeText}
      />
    </TextForm>
  );
}

function FileButton({ label, load }: { label: string; load: EventHandlers["load"] }): JSX.Element {
  function open({ currentTarget: input }: TargetedEvent<HTMLInputElement>): void {
    if (input.files?.length) load([...input.files]);
    // So that the same file can be opened again.
    input.value = "";
  }

  return (
    <label class="file">
      {label}
      <input type="file" multiple onChange={open} />
    </label>
  );
}
