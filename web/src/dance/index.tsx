import * as v from "valibot";
import { definePart } from "../app/part";

export const dance = definePart({
  name: "dance",
  title: "The dance",
  schema: v.object({ text: v.string() }),
  initial: { text: "" },
  View: ({ doc }) => <p>{doc.text}</p>,
});
