// The Sudoku part: a grid to play or set, with the solver beside it.

import { definePart } from "../app/part";
import { schema, start } from "./doc";
import { FIRST } from "./examples";
import { View } from "./View";

export const sudoku = definePart({
  name: "sudoku",
  title: "Sudoku",
  schema,
  initial: start(FIRST),
  View,
});
