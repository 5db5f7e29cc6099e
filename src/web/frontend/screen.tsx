// The whole page, from one view. Every string in it is set as text.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Button, ScreenView, RuleList, Titled, View } from "engine";
import { Board } from "./board";
import { type Dispatch, Buttons, type EventHandlers, Settings } from "./controls";
import { Header } from "./header";
import { getBoard, getNotices, getReplay, getRules } from "./screen_body";
import { Worksheet } from "./worksheet";
import { Workshop } from "./workshop";

/** The breakpoint of layout.css above which the rules fit beside or below the board. */
const LARGE_SCREEN = matchMedia("(width >= 44rem) and (height >= 36rem)");

export function Screen({ view, handlers }: { view: View; handlers: EventHandlers }): JSX.Element {
  const { screen } = view;
  const { body } = screen;
  const { dispatch } = handlers;
  const board = getBoard(body);

  // A notice about a setting is shown next to the settings.
  const isInSettings = view.notices.length > 0 && Boolean(document.activeElement?.closest(".settings"));
  const notices = <Notices role="alert" notices={[...getNotices(body), ...view.notices]} />;
  const actions = (
    <div class="actions">
      <Buttons buttons={screen.actions} dispatch={dispatch} />
    </div>
  );

  return (
    <>
      <Header view={view} dispatch={dispatch} />
      <main class={board ? "with-board" : ""} data-mode={view.route}>
        {board && (
          <div class="board-frame">
            <Board diagram={board} dispatch={dispatch} />
            {body.kind === "Lesson" && body.lamps && (
              <div class="lamps" role="img" aria-label={body.lamps.label}>
                {body.lamps.lit.map((isLit) => (
                  <span class={isLit ? "lit" : ""} />
                ))}
              </div>
            )}
          </div>
        )}
        {/* Next to the board the buttons come first, so that they do not move with the length of the messages. */}
        {board && actions}
        <MessagePanel screen={screen}>{!isInSettings && notices}</MessagePanel>
        {!board && body.kind !== "Workshop" && actions}
        <DetailsPanel key={view.route} screen={screen} moreLabel={view.more_label} handlers={handlers}>
          {isInSettings && notices}
        </DetailsPanel>
        {body.kind === "Workshop" && (
          <Workshop editor={body.editor} isBusy={screen.is_busy} dispatch={dispatch}>
            {actions}
          </Workshop>
        )}
        {body.kind === "Worksheet" && <Worksheet sheet={body.sheet} />}
      </main>
    </>
  );
}

/** The task and the messages. */
function MessagePanel({ screen, children }: { screen: ScreenView; children: ComponentChildren }): JSX.Element {
  return (
    <div class={getRules(screen.body)?.is_primary ? "message-panel brief" : "message-panel"}>
      {screen.task && (
        <h2 class="task" tabIndex={-1}>
          {screen.task}
        </h2>
      )}
      {screen.body.kind === "Story" && screen.body.paragraphs.map((paragraph) => <p class="story">{paragraph}</p>)}
      <div class="messages" role="status">
        {screen.messages.map(({ prefix, text, style }) => (
          <p class={style}>
            {prefix && <b>{prefix}</b>} {text}
          </p>
        ))}
      </div>
      {children}
    </div>
  );
}

function Notices({ role, notices }: { role: "alert" | "log"; notices: string[] }): JSX.Element {
  return (
    <div class="notices" role={role}>
      {notices.map((notice) => (
        <p>{notice}</p>
      ))}
    </div>
  );
}

/** Everything that need not be visible together with the board. `children` go under the settings. */
function DetailsPanel(props: {
  screen: ScreenView;
  moreLabel: string;
  handlers: EventHandlers;
  children: ComponentChildren;
}): JSX.Element {
  const { screen, handlers } = props;
  const { body } = screen;
  const [ruleList, moves] = [getRules(body), getReplay(body)?.moves];
  const isCollapsed = body.kind === "Lesson" && body.is_collapsed;
  const rules = ruleList && <Rules rules={ruleList} isOpen={!isCollapsed || LARGE_SCREEN.matches} />;
  const controls = (
    <>
      <Settings settings={screen.settings} handlers={handlers} />
      {props.children}
      <div class="secondary-actions">
        <Buttons buttons={screen.secondary_actions} dispatch={handlers.dispatch} />
      </div>
    </>
  );
  return (
    <div class="details-panel">
      <Notices role="log" notices={body.kind === "Review" ? body.details : []} />
      {body.kind === "Review" && body.homework && (
        <details class="homework" open>
          <summary>{body.homework.title}</summary>
          <Buttons buttons={body.homework.items} dispatch={handlers.dispatch} />
        </details>
      )}
      {ruleList?.is_primary && rules}
      {body.kind === "Explain" && <Comparison comparison={body.comparison} />}
      {screen.footnote && <p class="footnote">{screen.footnote}</p>}
      {isCollapsed ? (
        <details class="more">
          <summary>{props.moreLabel}</summary>
          {controls}
        </details>
      ) : (
        controls
      )}
      {!ruleList?.is_primary && rules}
      {moves && <Moves moves={moves} dispatch={handlers.dispatch} />}
    </div>
  );
}

/** The move buttons, often over a hundred, are rendered only while the section is open. */
function Moves({ moves, dispatch }: { moves: Titled<Button>; dispatch: Dispatch }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details
      class="moves"
      onToggle={(event) => {
        setOpen(event.currentTarget.open);
      }}
    >
      <summary>{moves.title}</summary>
      {isOpen && <Buttons buttons={moves.items} dispatch={dispatch} />}
    </details>
  );
}

function Comparison({ comparison }: { comparison: Titled<[string, string]> }): JSX.Element {
  return (
    <table>
      <caption>{comparison.title}</caption>
      <thead>
        <tr>
          {comparison.items.map(([name]) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        <tr>
          {comparison.items.map(([, length]) => (
            <td>{length}</td>
          ))}
        </tr>
      </tbody>
    </table>
  );
}

function Rules({ rules, isOpen }: { rules: RuleList; isOpen: boolean }): JSX.Element {
  return (
    <details class={rules.is_primary ? "list primary" : "list"} open={isOpen}>
      <summary>{rules.title}</summary>
      <ol>
        {rules.items.map((rule, index) => (
          <li class={rule.outcome} style={{ "--turn": index }}>
            <b>{rule.name}</b>
            <span class="rule">
              {rule.condition} <i>{rule.action}</i>
              {(rule.outcome !== "fails" || rules.is_primary) && rule.measured && <small>{rule.measured}</small>}
            </span>
            {/* A new key restarts the row's animation. */}
            <em key={rules.title} title={rule.measured}>
              {rule.answer}
            </em>
          </li>
        ))}
      </ol>
      <p class="footnote">{rules.legend}</p>
    </details>
  );
}
