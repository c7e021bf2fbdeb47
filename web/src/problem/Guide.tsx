// How to write a problem, for those who have not read the manual.

import type { VNode } from "preact";

const WORDS = [
  ["a b | x y", "On the first line: a and b are primary, and x and y, after the bar, secondary."],
  ["2|a  1:3|b", "On the first line: a is needed exactly twice, and b one to three times."],
  ["1:|a", "On the first line: a is needed at least once."],
  ["3|a", "In an option: it counts three times towards a."],
  ["x:red", "In an option: it colours x. Options may share x if they agree on its colour."],
  ["|40", "In an option: it costs 40."],
  ["| a remark", "At the start of a line: a comment."],
];

export function Guide(): VNode {
  return (
    <details>
      <summary>How to write a problem</summary>
      <div class="stack">
        <p>
          The first line names the <dfn>items</dfn>. Each later line is an <dfn>option</dfn>, and
          names the items that it covers. A <dfn>solution</dfn> is a set of options that covers each
          primary item exactly once, and each secondary item at most once.
        </p>
        <dl>
          {WORDS.map(([word, meaning]) => (
            <div key={word}>
              <dt>
                <code>{word}</code>
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
        <p>
          That is Knuth’s DLX text. A 0/1 matrix with a row for each option will also do, as will
          cells copied from a spreadsheet, CSV, JSON, and MPS, LP, Matrix Market, OR-Library,
          miniexact, .ec and sparse files, with or without gzip.
        </p>
      </div>
    </details>
  );
}
