/** At most `length` characters and an ellipsis. It never parts a surrogate pair, whose half some hosts' APIs refuse. */
export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text;
}
