// The solver's latest answer, for as long as it is true of the document.

import { useEffect, useMemo, useState } from "preact/hooks";
import { type Search, useSearch } from "../solver/useSearch";
import { type Doc, gameOf } from "./doc";
import { type Finding, type Question, TRUE_CANDIDATES } from "./questions";

export interface Inquiry {
  search: Search;
  finding: Finding | undefined;
  pose: (question: Question) => void;
  show: (finding: Finding | undefined) => void;
}

/**
 * A search, and a count, outlast the player's moves. Other answers are about one position. With
 * `followsDraft`, the true candidates are found anew for each change to the puzzle.
 */
export function useFinding(doc: Doc, followsDraft: boolean): Inquiry {
  const [puzzle, game] = useMemo(
    () => [doc.puzzle, gameOf(doc)].map((own) => JSON.stringify(own)),
    [doc],
  );
  const search = useSearch(puzzle);
  const [latest, setLatest] = useState<{ finding: Finding; subject: unknown }>();
  const subjectOf = ({ kind }: Finding) =>
    kind === "count" || kind === "candidates" ? puzzle : game;
  const show = (finding: Finding | undefined) => {
    if (finding === undefined) search.stop();
    setLatest(finding && { finding, subject: subjectOf(finding) });
  };
  const pose = ({ activity, run }: Question) => {
    setLatest(undefined);
    search.start(activity, (listeners) => run(gameOf(doc), listeners, show));
  };
  useEffect(() => {
    if (followsDraft) pose(TRUE_CANDIDATES);
  }, [followsDraft, puzzle]);
  useEffect(() => (followsDraft ? () => show(undefined) : undefined), [followsDraft]);
  const isTrue = latest !== undefined && latest.subject === subjectOf(latest.finding);
  return { search, finding: isTrue ? latest.finding : undefined, pose, show };
}
