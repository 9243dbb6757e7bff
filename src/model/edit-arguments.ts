/** The names that edit tools give their arguments, in lower case and without underscores. */
const NAMES = {
  path: ['path', 'filepath', 'file', 'filename', 'targetfile'],
  removed: ['oldstring', 'oldstr', 'oldtext', 'old', 'search'],
  added: ['newstring', 'newstr', 'newtext', 'new', 'replace', 'replacement', 'inserttext'],
  content: ['content', 'contents', 'filetext', 'text'],
  patch: ['patch', 'patchtext', 'input'],
};

/** The text that an edit tool's arguments give for one role, under any of its usual names. */
export function editArgument(input: object, role: keyof typeof NAMES): string | undefined {
  const texts = Object.entries(input).filter(([, value]) => typeof value === 'string');
  const byName = new Map(texts.map(([key, value]) => [key.toLowerCase().replaceAll('_', ''), value]));
  return NAMES[role].map((name) => byName.get(name)).find((value) => value !== undefined);
}
