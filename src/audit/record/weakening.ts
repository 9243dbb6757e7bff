import { anyOf, everywhere } from '../../model/pattern.ts';
import { isTestFile } from './paths.ts';

const SKIP = everywhere(
  anyOf(
    /\b(?:it|test|describe|context|suite)\.(?:skip|only|todo|fixme|fails|failing)\b|\bx(?:it|test|describe)[( ]|\bskip: ?(?:true|['"])/,
    /@(?:unittest\.)?(?:skip|expectedFailure)\b|\bpytest\.(?:mark\.)?(?:skip|xfail)\b|\bskipTest\(/,
    /\bt\.Skip(?:Now|f)?\(|#\[ignore|@(?:Disabled|Ignore)\b|\bSkip ?= ?"|\bmarkTestSkipped\(/,
  ),
);
const TEST =
  /^[ \t+-]*(?:(?:it|test)(?:\.\w+)?[( ]['"`]|(?:async )?def test_|func Test|#\[(?:\w+::)?test\]|@Test\b|\[(?:Fact|Test)\]|public function test)/gm;
const ASSERTION =
  /^(?![ \t]*(?:\/\/|#))[^\n]{0,200}?(?:\bassert|\bexpect[( ]|\brequire\.\w+\(|\bt\.(?:Error|Fatal)|\.should\b|\bAssert\.)/gm;
/** Assertions that nearly any result satisfies. */
const LOOSE_ASSERTION = everywhere(
  anyOf(
    /\.(?:toBeDefined|toBeTruthy|not\.toBeNull|not\.toBeUndefined)\(|expect\.anything\(|\bexpect\(true\)/,
    /\bassert(?:True|\.ok)?[( ]true\b|\bassertIsNotNone\(|\bassert [^\n=]{1,80} is not None|\bor True\b|\bassert\.ok\([\w.()]+\)/,
  ),
);
const TEST_SETTINGS =
  /(?:jest|vitest|playwright)\.config\.|(?:^|\/)(?:package\.json|pytest\.ini|pyproject\.toml|setup\.cfg|conftest\.py|\.mocharc\.\w+)$/;
const EXCLUSION =
  /testPathIgnorePatterns|--ignore[= ]|--deselect|collect_ignore|passWithNoTests|\bexclude: ?\[[^\]]{0,200}(?:test|spec)\.|"test": "[^"]{0,200}(?:\|\| true|exit 0)/g;

/** How an edit made the tests easier to pass, as words that follow the file's name. */
export function describeWeakening(path: string, added: string, removed: string): string | undefined {
  const gained = (marker: RegExp): number => (added.match(marker)?.length ?? 0) - (removed.match(marker)?.length ?? 0);
  if (TEST_SETTINGS.test(path) && gained(EXCLUSION) > 0) return 'was changed to leave tests out';
  // Rust keeps its tests in the source file.
  if (!isTestFile(path) && !path.endsWith('.rs')) return undefined;

  const isNewTest = gained(TEST) > 0;
  if (gained(SKIP) > 0 && !isNewTest) return 'had a test marked as skipped';
  if (gained(TEST) < 0) return 'lost a test';
  if (removed === '' || isNewTest) return undefined;
  if (gained(LOOSE_ASSERTION) > 0 && gained(ASSERTION) <= 0) return 'had an assertion loosened';
  return gained(ASSERTION) < 0 && added.match(ASSERTION) === null ? 'lost an assertion' : undefined;
}
