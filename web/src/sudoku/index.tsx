import * as v from "valibot";
import { definePart } from "../app/part";

export const sudoku = definePart({
  name: "sudoku",
  title: "Sudoku",
  schema: v.object({ text: v.string() }),
  initial: { text: "" },
  View: ({ doc }) => <p>{doc.text}</p>,
});
