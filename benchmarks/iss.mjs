// Prints the CPU seconds in which Interactive-Sudoku-Solver proves the puzzles on standard input.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

globalThis.self = globalThis;
globalThis.VERSION_PARAM = "";
const module = pathToFileURL(`${process.argv[2]}/js/sandbox/simple_solver.js`);
const solver = new (await import(module)).SimpleSolver();
const puzzles = JSON.parse(readFileSync(0, "utf8"));

function proveAll() {
  const started = process.cpuUsage();
  for (const puzzle of puzzles) {
    if (solver.countSolutions(puzzle, 2) !== 1) throw new Error(`Not unique: ${puzzle}`);
  }
  const { user, system } = process.cpuUsage(started);
  return (user + system) / 1e6;
}

// The best of several passes, so that the time to compile it is left out.
console.log(Math.min(...Array.from({ length: 4 }, proveAll)));
