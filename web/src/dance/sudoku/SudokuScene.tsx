// A Sudoku's grid and lists, and the row of its matrix that the viewer points at.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Dance, DanceSudoku } from "../../../wasm/pavane";
import { Lists } from "../lists/Lists";
import type { Moment } from "../moves";
import { itemName, type Placement, placementOf } from "../names";
import type { Table } from "../replay";
import { Board } from "./Board";
import { MatrixRow } from "./MatrixRow";
import { Sizes } from "./Sizes";
import "./sudoku.css";

/** The most items, and the most options, whose lists are drawn. It lets in every 4×4. */
const MOST_DRAWN = 64;

interface Props {
  dance: Dance;
  sudoku: DanceSudoku;
  table: Table;
  moment: Moment | undefined;
  /** Gets the puzzle as text, with a given more or less. */
  onEdit: (text: string) => void;
}

export function SudokuScene({ dance, sudoku, table, moment, onEdit }: Props): VNode {
  const { size, givens, cells } = sudoku;
  const [selected, setSelected] = useState(() => placementOf(sudoku, dance.options[0] ?? 0));
  const [hovered, setHovered] = useState<Placement>();
  const pointed = hovered ?? selected;
  const option = cells[pointed.cell]?.[pointed.digit - 1] ?? 0;
  const select = (placement: Placement) => {
    setSelected(placement);
    setHovered(undefined);
  };

  const isGiven = givens[selected.cell] === selected.digit;
  const toggleGiven = () => {
    const edited = givens.with(selected.cell, isGiven ? 0 : selected.digit);
    const spell = (given: number, cell: number) =>
      `${given || "."}${(cell + 1) % size ? "" : "\n"}`;
    onEdit(edited.map(spell).join(""));
  };

  return (
    <>
      <div class="card stack board">
        <Board
          {...{ dance, sudoku, table, moment, pointed }}
          onSelect={select}
          onHover={setHovered}
        />
        <fieldset class="digits" aria-label="The digit to point at">
          {Array.from({ length: size }, (_, index) => index + 1).map((digit) => (
            <button
              key={digit}
              type="button"
              aria-pressed={digit === selected.digit}
              onClick={() => select({ ...selected, digit })}
            >
              {digit}
            </button>
          ))}
        </fieldset>
      </div>
      <MatrixRow dance={dance} option={option}>
        <button type="button" onClick={toggleGiven}>
          {isGiven ? "Remove the given" : "Add the given"} {itemName(dance, selected.cell)}=
          {selected.digit}
        </button>
      </MatrixRow>
      {Math.max(dance.items.length, dance.options.length) <= MOST_DRAWN ? (
        <Lists {...{ dance, table, moment }} pointed={option} />
      ) : (
        <Sizes {...{ dance, size, table, moment }} pointed={option} mostDrawn={MOST_DRAWN} />
      )}
    </>
  );
}
