// Asks for a new puzzle, or for an empty grid to copy one into.

import type { VNode } from "preact";
import type { SudokuPuzzle, SudokuRequest } from "../../wasm/pavane";
import { ask } from "../solver/ask";
import { useSearch } from "../solver/useSearch";
import { Dialog } from "../widgets/Dialog";
import { SearchStatus } from "../widgets/SearchStatus";
import { Choice, RuleTicks } from "./Fields";

export const FIRST_REQUEST: SudokuRequest = {
  size: "9",
  rules: [],
  grade: "medium",
  symmetry: "half-turn",
};

const SIZES: [string, string][] = [
  ...[4, 6, 8, 9, 10, 12, 16, 20, 25, 36].map((n): [string, string] => [`${n}`, `${n}×${n}`]),
  ["samurai", "Samurai"],
];

const GRADES: [string, string][] = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
  ["expert", "Expert"],
  ["beyond", "Beyond expert"],
  ["", "Any"],
];

const SYMMETRIES: [string, string][] = [
  ["none", "None"],
  ["half-turn", "Half turn"],
  ["quarter-turn", "Quarter turn"],
  ["mirror", "Left to right"],
  ["flip", "Top to bottom"],
  ["diagonal", "Diagonal"],
  ["full", "Full"],
];

interface Props {
  request: SudokuRequest;
  setRequest: (request: SudokuRequest) => void;
  onOpen: (puzzle: SudokuPuzzle) => void;
  onClose: () => void;
}

export function NewDialog({ request, setRequest, onOpen, onClose }: Props): VNode {
  const search = useSearch(request);
  const field = <K extends keyof SudokuRequest>(key: K) => ({
    value: request[key],
    onChange: (value: SudokuRequest[K]) => setRequest({ ...request, [key]: value }),
  });
  const generate = () =>
    search.start("Generating", async (listeners) => {
      const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
      onOpen(await ask("sudokuGenerate", [request, seed], listeners));
    });
  const clear = () =>
    search.start("Making the grid", async (listeners) => {
      onOpen(await ask("sudokuEmpty", [request], listeners));
    });
  const actions = (
    <>
      <button type="button" class="primary" onClick={generate}>
        Generate
      </button>
      <button type="button" onClick={clear}>
        Empty grid
      </button>
    </>
  );
  return (
    <Dialog title="New puzzle" {...{ actions, onClose }}>
      <div class="fields">
        <Choice label="Size" options={SIZES} {...field("size")} />
        <Choice label="Grade" options={GRADES} {...field("grade")} />
        <Choice label="Symmetry" options={SYMMETRIES} {...field("symmetry")} />
      </div>
      <RuleTicks label="Extra rules" {...field("rules")} />
      <p class="muted">
        A generated puzzle has one solution. An empty grid is for typing in a puzzle of your own.
      </p>
      <SearchStatus search={search} />
    </Dialog>
  );
}
