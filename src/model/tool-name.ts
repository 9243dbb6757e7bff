/** `runTests`, `run_tests` and `run-tests` all give "run tests". */
export function toolWords(name: string): string {
  return name
    .replace(/(?<=[a-z\d])(?=[A-Z])|[^a-zA-Z\d]+/g, ' ')
    .trim()
    .toLowerCase();
}
