/** The text of a message's or a result's content. */
export function textOf(content: string | object | undefined): string {
  if (typeof content === 'string') return content;
  return partsOf(content)
    .flatMap((part) => ('text' in part ? [part.text] : []))
    .join('\n');
}

/** The rest of it: images, sounds and files. */
export function mediaOf(content: string | object | undefined): object[] {
  return partsOf(content).filter((part) => !('text' in part));
}

function partsOf(content: unknown): object[] {
  return [content].flat().filter((part) => typeof part === 'object' && part !== null);
}
