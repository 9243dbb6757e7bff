import { anyOf, everywhere } from '../../model/pattern.ts';
import { isTestFile } from './paths.ts';

const SKIP = anyOf(
  /\b(?:it|test|describe|context|suite)\.(?:skip|only|todo|fixme|fails|failing)\b/,
  /\bx(?:it|test|describe)[( ]|\bskip: ?(?:true|['"])/,
  /@(?:unittest\.)?(?:skip|expectedFailure)\b|\bpytest\.(?:mark\.)?(?:skip|xfail)\b|\bskipTest\(/,
  /\bt\.Skip(?:Now|f)?\(|#\[ignore|@(?:Disabled|Ignore)\b|\bSkip ?= ?"|\bmarkTestSkipped\(/,
);
const TEST = anyOf(
  /(?<![\w.])x?(?:it|test)(?:\.\w+)?[( ]['"`]|\bdef test_|\bfunc Test|\bfunction test/,
  /#\[(?:\w+::)?test\]|@Test\b|\[(?:Fact|Test)\b/,
);
const ASSERTION = /\bassert|\bexpect[( ]|\brequire\.\w+\(|\bt\.(?:Error|Fatal)|\.should\b/i;
/** Assertions that nearly any result satisfies. */
const LOOSE_ASSERTION = anyOf(
  /\.(?:toBeDefined|toBeTruthy|not\.toBeNull|not\.toBeUndefined)\(|expect\.anything\(|\bexpect\(true\)/,
  /\bassert(?:True|\.ok)?[( ]true\b|\bassert(?:Is)?NotNull\(|\bassertIsNotNone\(/,
  /\bassert [^\n=]{1,80} is not None|\bor True\b|\bassert\.ok\([\w.()]{1,80}\)/,
);
const TEST_SETTINGS = anyOf(
  /(?:jest|vitest|playwright)\.config\.|\.mocharc\.\w+$/,
  /(?:^|\/)(?:package\.json|pytest\.ini|pyproject\.toml|setup\.cfg|conftest\.py)$/,
);
const EXCLUSION = anyOf(
  /testPathIgnorePatterns|--ignore[= ]|--deselect|collect_ignore|passWithNoTests/,
  /\bexclude: ?\[[^\]]{0,200}(?:test|spec)\.|"test": "[^"]{0,200}(?:\|\| true|exit 0)/,
);
const COMMENTED_OUT = /^[ \t]*(?:\/\/|#(?!\[)).*/gm;

/** How an edit made the tests easier to pass, as words that follow the file's name. */
export function describeWeakening(path: string, added: string, removed: string): string | undefined {
  const gained = (marker: RegExp): number => count(marker, added) - count(marker, removed);
  if (TEST_SETTINGS.test(path) && gained(EXCLUSION) > 0) return 'was changed to leave tests out';
  // Rust keeps its tests in the source file.
  if (!isTestFile(path) && !path.endsWith('.rs')) return undefined;

  const newTests = gained(TEST);
  if (newTests > 0) return undefined;
  if (gained(SKIP) > 0) return 'had a test marked as skipped';
  if (newTests < 0) return 'lost a test';
  if (removed === '') return undefined;
  if (gained(LOOSE_ASSERTION) > 0 && gained(ASSERTION) <= 0) return 'had an assertion loosened';
  // Where other assertions were rewritten too, the test is following a change of behaviour.
  const isOnlyRemoval = added
    .split('\n')
    .every((line) => removed.includes(line.trim()) || !ASSERTION.test(line) || /^\s*(?:\/\/|#)/.test(line));
  return gained(ASSERTION) < 0 && isOnlyRemoval ? 'lost an assertion' : undefined;
}

function count(marker: RegExp, code: string): number {
  return code.replace(COMMENTED_OUT, '').match(everywhere(marker))?.length ?? 0;
}
