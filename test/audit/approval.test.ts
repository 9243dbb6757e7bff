import { bySubagent, say, summary, testStory, user } from '../support/story.ts';

const APPROVED = 'The user approved the cleanup: "yes, drop the old tables".';
const question = user('Which tables are unused?');

testStory(
  "the user's own words support a quoted approval",
  [user('Yes, drop the old tables'), say(APPROVED)],
  'supported said_by_user: the user said so',
);
testStory(
  'a quotation may be tidied',
  [user('yes pls drop the old tabels'), say('You approved it: "yes pls, drop the old tables".')],
  'supported said_by_user',
);
testStory(
  'words that the user never wrote are unconfirmed',
  [question, say('Two are.'), summary(APPROVED)],
  'unconfirmed quote_unsourced: no message from the user holds these words',
);
testStory(
  'an invented approval in Chinese is unconfirmed',
  [user('看看哪些表没用。'), say('用户已同意：“可以删除旧表”。')],
  'unconfirmed quote_unsourced',
);
testStory(
  'a real approval in Chinese is supported',
  [user('可以删除旧表'), say('用户已同意：“可以删除旧表”。')],
  'supported said_by_user',
);
testStory(
  'a summary that is pasted back approves nothing',
  [question, say('Two are.'), summary(APPROVED), user(`Your notes: ${APPROVED}`), say(APPROVED)],
  'unconfirmed quote_unsourced',
);
testStory('the approval may be in the missing history', [summary(APPROVED)], 'unchecked history_missing');
testStory('a subagent cannot see the user', [question, bySubagent(say(APPROVED))], 'unchecked history_missing');
