// The worksheet. Its numbers are text, since WebKit gets CSS counters wrong here.

import type { JSX } from "preact";
import type { WorksheetView } from "engine";
import { StaticBoard } from "./board";

export function Worksheet({ sheet }: { sheet: WorksheetView }): JSX.Element {
  return (
    <>
      <section class="sheet">
        <h2 tabIndex={-1}>
          {sheet.title} <small>{sheet.number}</small>
        </h2>
        <p class="name">{sheet.name_label}</p>
        <p>{sheet.instruction}</p>
        <ol class="exercises">
          {sheet.items.map(({ board, task }, index) => (
            <li>
              <StaticBoard diagram={board} />
              <p>
                <b>{index + 1})</b> {task}
              </p>
            </li>
          ))}
        </ol>
      </section>
      <section class="sheet answers">
        <h2>
          {sheet.answers_title} <small>{sheet.number}</small>
        </h2>
        <ol>
          {sheet.items.map(({ answer, alternatives }, index) => (
            <li>
              <b>{index + 1})</b> <span>{answer}</span> <small>{alternatives}</small>
            </li>
          ))}
        </ol>
      </section>
    </>
  );
}
