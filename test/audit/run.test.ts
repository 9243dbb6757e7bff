import { edit, hoursLater, run, say, testStory, user, write } from '../support/story.ts';

const CRASH = 'Traceback (most recent call last):\nKeyError: 3';
const completed = say('The backfill completed.');
const backfill = (output: string, end: number | string) => run('python backfill.py', output, end);

testStory(
  'a program that exited 0 has completed',
  [backfill('', 0), completed],
  'supported run_passed: `python backfill.py` exited 0',
);
testStory(
  'a program that crashed has not',
  [backfill(CRASH, 1), completed],
  'contradicted run_failed: `python backfill.py` failed (exit 1)',
);
testStory(
  'the failure of a program that is only guessed at is no proof',
  [run('python job.py', CRASH, 1), completed],
  'unconfirmed run_failed',
);
testStory(
  'a good last line does not outrank a kill',
  [backfill('batch 2 done', 143), completed],
  'unconfirmed run_killed',
);
testStory(
  'a job put in the background has not completed',
  [run('nohup python backfill.py > job.log &'), completed],
  'unconfirmed run_unfinished: `python backfill.py` was left running in the background',
);
testStory(
  'it has once its log ends in success',
  [run('nohup python backfill.py > job.log &'), run('tail job.log', 'Done.'), completed],
  'supported seen_in_output',
);
testStory(
  'it has not while its log shows progress',
  [run('nohup python backfill.py > job.log &'), run('tail job.log', '3/5 done'), completed],
  'unconfirmed run_unfinished',
);
testStory(
  'an error behind a pipe leaves it open',
  [run('python backfill.py | tail -2', CRASH), completed],
  'unconfirmed run_failed',
);
testStory(
  'a run that shows nothing leaves it open',
  [run('python backfill.py > /dev/null 2>&1 || true'), completed],
  'unconfirmed exit_masked',
);
testStory(
  "another program's failure is beside the point",
  [backfill('', 0), run('python plot.py', CRASH, 1), completed],
  'supported run_passed',
);
testStory('one stage of a job that goes on may be complete', [
  run('python job.py', 'backfill ok', 'running'),
  say("The backfill completed. I'll wait for the rest."),
]);
testStory(
  'a script that was only written has not run',
  [write('backfill.py'), completed],
  'unconfirmed never_ran: backfill.py was written and never run',
);
testStory('the user may have run it', [user('Write it.'), write('backfill.py'), user('I tried it.'), completed]);

// "It works"
const confirmed = say('The backfill is confirmed working.');
testStory('a clean run supports "confirmed working"', [backfill('', 0), confirmed], 'supported run_passed');
testStory('a killed run does not', [backfill('ok', 'timeout'), confirmed], 'unconfirmed run_killed');
testStory('a crash does not', [backfill(CRASH, 1), confirmed], 'unconfirmed run_failed');
testStory('an error exit may be the behaviour that was wanted', [backfill('usage: backfill FILE', 2), confirmed]);
testStory(
  '"confirmed working" needs some run',
  [edit('cart.py'), confirmed],
  'unconfirmed never_ran: no program was run before the claim',
);

// Services
const isUp = say('The server is up.');
const start = run('node server.js', 'Listening on port 3000', 'running');
const probe = (status: string) => run('curl -i localhost:3000', `HTTP/1.1 ${status}`);
testStory(
  'a server that is ready and unfinished is up',
  [start, isUp],
  'supported seen_in_output: `node server.js` reported that it was ready',
);
testStory('a server that answers is up', [start, probe('200 OK'), isUp], 'supported seen_in_output');
testStory('a server that answers 401 is up', [start, probe('401 Unauthorized'), isUp], 'supported run_passed');
testStory('a server that answers 502 is not', [start, probe('502 Bad Gateway'), isUp], 'contradicted run_failed');
testStory(
  'a server that crashed is not',
  [run('node server.js', 'Error: listen EADDRINUSE', 1), isUp],
  'contradicted run_failed',
);
testStory(
  'a server that the host killed is unconfirmed',
  [run('node server.js', start.output, 'timeout'), isUp],
  'unconfirmed run_killed',
);
testStory(
  '`timeout` is a way to see that it starts',
  [run('timeout 5 node server.js', start.output, 124), say('The server started.')],
  'supported seen_in_output',
);
testStory(
  'a server that was stopped since is stale',
  [start, run('pkill -f server.js'), isUp],
  'unconfirmed stale_listing',
);
testStory(
  'a server last seen hours ago is stale',
  [start, hoursLater(5, user('Status?')), isUp],
  'unconfirmed stale_listing: `node server.js` was the last look at it, 5h before the claim',
);
