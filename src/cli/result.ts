import { printLines } from './output.ts';
import { toSafeJson } from './report/json.ts';
import { Screen } from './screen.ts';

export interface Format {
  json?: true;
}

/** Prints a command's result as JSON, or as `render` sets it for the terminal. */
export function printResult({ json }: Format, result: object, render: (screen: Screen) => string[]): Promise<void> {
  return printLines(json ? [toSafeJson(result)] : render(Screen.of(process.stdout)));
}
