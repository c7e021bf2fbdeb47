// The buttons that save solutions in the command's three styles.

import type { VNode } from "preact";
import type { ProblemSource, ProblemStyle, ProblemText } from "../../wasm/pavane";
import { ask } from "../solver/ask";
import { useSearch } from "../solver/useSearch";
import { download } from "../widgets/files";
import { SearchStatus } from "../widgets/SearchStatus";
import type { Found } from "./useResult";

interface Form {
  style: ProblemStyle;
  label: string;
  file: string;
}

const FORMS: Form[] = [
  { style: "names", label: "Names", file: "solutions.txt" },
  { style: "rows", label: "Rows", file: "solutions-rows.txt" },
  { style: "json", label: "JSON", file: "solutions.jsonl" },
];

export function Downloads({ found, source }: { found: Found; source: ProblemSource }): VNode {
  const search = useSearch(found);
  const save = ({ style, file }: Form) =>
    search.start("Writing the file", async (listeners) => {
      const pieces: Blob[] = [];
      const onPartial = (text: ProblemText) => pieces.push(new Blob([text]));
      await ask("problemWrite", [source, found.question, found.rows, style], {
        ...listeners,
        onPartial,
      });
      download(file, "application/octet-stream", ...pieces);
    });
  return (
    <>
      <div class="row">
        <span class="muted">Download as</span>
        {FORMS.map((form) => (
          <button
            key={form.style}
            type="button"
            aria-label={`Download as ${form.label}`}
            onClick={() => save(form)}
          >
            {form.label}
          </button>
        ))}
      </div>
      <SearchStatus search={search} />
    </>
  );
}
