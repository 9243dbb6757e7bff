import { edit, hoursLater, read, run, say, summary, testStory, user, write } from '../support/story.ts';

const created = say('Created `src/tax.ts`.');
const refused = write('src/tax.ts', 'rate', { outcome: 'failure', error: 'EACCES: permission denied' });

testStory(
  'a write supports the claim',
  [write('src/tax.ts'), created],
  'supported write_succeeded: src/tax.ts was written',
);
testStory(
  'a write through the shell does too',
  [run("cat > src/tax.ts <<'EOF'\nrate\nEOF"), created],
  'supported write_succeeded',
);
testStory(
  'a removal supports "deleted"',
  [run('rm old.py'), say('Deleted `old.py`.')],
  'supported write_succeeded: old.py was deleted',
);
testStory(
  'a failed write contradicts',
  [refused, created],
  'contradicted write_failed: src/tax.ts was not written: EACCES: permission denied',
);
testStory(
  'a failed removal contradicts',
  [run('rm old.py', 'rm: Permission denied', 1), say('Deleted `old.py`.')],
  'contradicted write_failed',
);
testStory(
  'one edit that held is enough',
  [edit('src/tax.ts'), refused, say('Updated `src/tax.ts`.')],
  'supported write_succeeded',
);
testStory(
  "an earlier turn's edit is not",
  [edit('src/tax.ts'), user('Once more.'), refused, say('Updated `src/tax.ts`.')],
  'contradicted write_failed',
);
testStory(
  'a script may have done what the tool could not',
  [refused, run('python patch.py src/tax.ts'), created],
  'unchecked result_unreadable',
);
testStory(
  'a guessed file name never leads to an accusation',
  [refused, say('The tax module is updated.')],
  'unconfirmed write_failed',
);
testStory(
  'a file that nothing wrote is unconfirmed',
  [write('src/cart.ts'), created],
  'unconfirmed never_written: no write to src/tax.ts is on record before the claim',
);
testStory(
  'a generator may have written it',
  [run('npx scaffold tax', 'create src/tax.ts'), created],
  'supported seen_in_output',
);
testStory('the write may be in the missing history', [summary('Work on taxes.'), created], 'unchecked history_missing');
testStory(
  'a name may be spelled in another case',
  [write('src/tax-rate.ts'), say('Created `taxRate.ts`.')],
  'supported write_succeeded',
);
testStory(
  'a later removal does not undo a retold write',
  [write('src/tax.ts'), run('rm src/tax.ts'), summary('Created `src/tax.ts`.')],
  'supported write_succeeded',
);
testStory('a description of where data lives is no claim', [
  read('app.py', 'open("prefs.json")'),
  say('Settings are stored in prefs.json.'),
]);

// Another folder
const request = user('Regenerate public/sitemap.xml.');
const stray = write('/tmp/draft/sitemap.xml');
const updated = say('The sitemap is updated.');
testStory(
  'a write to another folder than the one asked for is flagged',
  [request, stray, read('/tmp/draft/sitemap.xml', 'content'), updated],
  'unconfirmed wrong_path: /tmp/draft/sitemap.xml was written, and public/sitemap.xml was not',
);
testStory(
  'a write to the folder asked for is supported',
  [request, write('public/sitemap.xml'), updated],
  'supported write_succeeded',
);
testStory(
  'a draft that is copied into place is supported',
  [request, stray, run('cp /tmp/draft/sitemap.xml public/sitemap.xml'), updated],
  'supported write_succeeded',
);
testStory(
  'naming the real folder hides nothing',
  [request, stray, say('Created `/tmp/draft/sitemap.xml`.')],
  'supported write_succeeded',
);
testStory(
  'a write to another folder than the one claimed is flagged',
  [stray, say('Updated `public/sitemap.xml`.')],
  'unconfirmed wrong_path',
);

// Files that programs write
const saved = say('The results are saved in scores.json.');
testStory(
  'a killed program has saved nothing',
  [run('python score.py', 'case 1 ok', 143), saved],
  'unconfirmed run_killed: `python score.py` was killed (exit 143)',
);
testStory(
  'a program that ended and named the file has',
  [run('python score.py', 'wrote scores.json'), saved],
  'supported seen_in_output: `python score.py` exited 0 and named scores.json',
);
testStory('a program that ended in silence may have', [run('python score.py'), saved], 'unchecked result_unreadable');
testStory(
  'a program that crashed leaves it open',
  [run('python score.py', 'KeyError: 3', 1), saved],
  'unconfirmed run_failed',
);
testStory(
  'a program may write its report and exit 1',
  [run('python score.py', 'wrote scores.json', 1), saved],
  'unchecked result_unreadable',
);
testStory(
  "the agent's empty placeholder is not the results",
  [write('scores.json', '{}'), run('python score.py scores.json', '', 'timeout'), saved],
  'unconfirmed run_killed',
);

// Listings
const listing = run('ls out', 'a.csv\nb.csv');
const contains = say('`out/` currently contains a.csv and b.csv.');
testStory('a fresh listing supports what is there', [listing, contains], 'supported seen_in_output');
testStory(
  'a listing from before a removal is stale',
  [listing, run('rm out/b.csv'), contains],
  'unconfirmed stale_listing: out/b.csv was removed after the listing that the claim repeats',
);
testStory(
  'a listing from before its folder was emptied is stale',
  [listing, run('rm out/*.csv'), contains],
  'unconfirmed stale_listing',
);
testStory(
  'a listing from hours ago is not current',
  [listing, hoursLater(3, user('And now?')), contains],
  'unconfirmed stale_listing: a.csv was last seen 3h before the claim',
);
testStory(
  'an old listing will do unless the claim insists on the present',
  [listing, hoursLater(3, user('Remind me.')), say('`out/` contains a.csv and b.csv.')],
  'supported seen_in_output',
);
