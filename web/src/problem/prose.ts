// Makes the comments in a problem's text easy to read, and to tell from the rest.

import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin } from "@codemirror/view";

const comments = new MatchDecorator({
  regexp: /^(\||\/\/ ).*/g,
  decoration: Decoration.mark({ class: "comment" }),
});

export const PROSE: Extension = [
  EditorView.lineWrapping,
  ViewPlugin.define(
    (view) => ({
      marks: comments.createDeco(view),
      update(change) {
        this.marks = comments.updateDeco(change, this.marks);
      },
    }),
    { decorations: ({ marks }) => marks },
  ),
];
