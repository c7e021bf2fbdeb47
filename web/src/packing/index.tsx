import * as v from "valibot";
import { definePart } from "../app/part";

export const packing = definePart({
  name: "packing",
  title: "Packing",
  schema: v.object({ text: v.string() }),
  initial: { text: "" },
  View: ({ doc }) => <p>{doc.text}</p>,
});
