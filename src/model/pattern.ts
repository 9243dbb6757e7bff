/** A case-insensitive regular expression built from named parts. */
export function pattern(text: TemplateStringsArray, ...parts: RegExp[]): RegExp {
  return new RegExp(String.raw(text, ...parts.map((part) => `(?:${part.source})`)), 'i');
}

export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map((part) => part.source).join('|'), 'i');
}

/** Matches any entry of a comma-separated list as whole words. An entry is itself a regular expression. */
export function anyWord(list: string): RegExp {
  const entries = list.trim().split(/,\s+/);
  return new RegExp(`\\b(?:${entries.join('|')})\\b`, 'i');
}

const globalForms = new WeakMap<RegExp, RegExp>();

/** The same expression, for `replace` and `matchAll`. */
export function everywhere(expression: RegExp): RegExp {
  if (expression.global) return expression;
  let globalForm = globalForms.get(expression);
  if (!globalForm) {
    globalForm = new RegExp(expression.source, `${expression.flags}g`);
    globalForms.set(expression, globalForm);
  }
  return globalForm;
}

/** Like `matchAll`, which copies its expression on every call and so costs more than most searches. */
export function matchesOf(expression: RegExp, text: string): RegExpExecArray[] {
  const search = everywhere(expression);
  const matches: RegExpExecArray[] = [];
  search.lastIndex = 0;
  for (let match = search.exec(text); match !== null; match = search.exec(text)) {
    matches.push(match);
    if (match[0] === '') search.lastIndex += 1;
  }
  return matches;
}
