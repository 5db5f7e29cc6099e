// The Workshop: the win count, the editable rules, and their failures.

import type { JSX } from "preact";
import type { RuleEditorView, RuleEditorRow, Titled } from "engine";
import { type Dispatch, Buttons, Select } from "./controls";

export function Workshop(props: {
  editor: RuleEditorView;
  isBusy: boolean;
  dispatch: Dispatch;
  children: JSX.Element;
}): JSX.Element {
  const { editor, dispatch } = props;
  const { status, failures } = editor;
  return (
    <div class="workshop" aria-busy={props.isBusy}>
      <div class="score" style={{ "--percent": editor.percent }}>
        <div role="status">
          <p>
            <strong>{editor.win_count}</strong> {editor.caption}
          </p>
          <p class={`status ${status?.style ?? ""}`}>
            <b>{status?.prefix}</b> {status?.text} {editor.advice}
          </p>
        </div>
        {props.children}
      </div>
      <Rows rows={editor.rows} dispatch={dispatch} />
      <div>
        <section class="failures">
          <p class="footnote">{editor.longest_mate}</p>
          {failures.items.length > 0 && <h3>{failures.title}</h3>}
          <Buttons buttons={failures.items} dispatch={dispatch} />
        </section>
        {editor.unused_rows.items.length > 0 && <Rows rows={editor.unused_rows} dispatch={dispatch} />}
      </div>
    </div>
  );
}

function Rows({ rows, dispatch }: { rows: Titled<RuleEditorRow>; dispatch: Dispatch }): JSX.Element {
  return (
    <section class="rule-rows">
      <h3>{rows.title}</h3>
      <ol>
        {rows.items.map((row) => (
          <li key={row.position.name}>
            <b>{row.name}</b>
            <small class={row.never_fires ? "bad" : ""}>{row.note}</small>
            <Select menu={row.position} dispatch={dispatch} />
            <p class="rule">
              {row.condition} <i>{row.instruction}</i>
            </p>
            <p class="footnote">{row.definitions}</p>
          </li>
        ))}
      </ol>
    </section>
  );
}
