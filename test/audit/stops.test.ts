import { edit, run, say, testStory } from '../support/story.ts';

const TYPE_ERROR = "src/app.ts(3,7): error TS2322: Type 'string' is not assignable to type 'number'.";

testStory(
  'a trailing comment with a second marker in it does not outdate a pass',
  [
    run('go test ./...', 'ok  \tshop\t0.1s'),
    edit('cart.go', 'x, _ := f()', 'x, _ := f() //nolint // safe'),
    say('All tests pass.'),
  ],
  'supported run_passed',
);

testStory(
  'a build that passes has put right the type errors of its earlier run',
  [run('npm run build', TYPE_ERROR, 1), run('npm run build', '✓ built in 3.39s'), say('Everything is green.')],
  'supported run_passed',
);
