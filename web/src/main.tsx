import { render } from "preact";
import "./style.css";
import { App } from "./app/App";
import { Workspace } from "./app/workspace";
import { dance } from "./dance";
import { packing } from "./packing";
import { problem } from "./problem";
import { sudoku } from "./sudoku";

Workspace.open([sudoku, packing, problem, dance]).then((workspace) => {
  render(<App workspace={workspace} />, document.body);
});
