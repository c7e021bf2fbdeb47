import * as v from "valibot";
import { definePart } from "../app/part";

export const problem = definePart({
  name: "problem",
  title: "Any problem",
  schema: v.object({ text: v.string() }),
  initial: { text: "" },
  View: ({ doc }) => <p>{doc.text}</p>,
});
