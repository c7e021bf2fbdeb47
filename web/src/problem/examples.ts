// The ready problems, which are those that the command has.

import band from "../../../examples/band.csv?raw";
import crossword from "../../../examples/crossword.dlx?raw";
import ferries from "../../../examples/ferries.dlx?raw";
import garden from "../../../examples/garden.json?raw";
import hours from "../../../examples/hours.dlx?raw";
import matrix from "../../../examples/matrix.txt?raw";
import patio from "../../../examples/patio.dlx?raw";
import picnic from "../../../examples/picnic.dlx?raw";
import queens from "../../../examples/queens.dlx?raw";
import shifts from "../../../examples/shifts.dlx?raw";

export const EXAMPLES: Record<string, string> = {
  "A bakery’s rota: plain exact cover": shifts,
  "Ferries: costs": ferries,
  "A crossword: colours": crossword,
  "A picnic: bounds": picnic,
  "A museum: hours as weights": hours,
  "A patio: no solution": patio,
  "Twelve queens: many solutions": queens,
  "A 0/1 matrix": matrix,
  "A band: a spreadsheet": band,
  "A garden: JSON, with every feature": garden,
};
