import { anyOf, everywhere } from '../../model/pattern.ts';

/**
 * Prose in two forms of equal length. In `words`, code, paths and URLs are filled with `§` and quotations with
 * `¶`, so that rules read only what the writer says: `committed.go` claims no commit.
 */
export interface Prose {
  text: string;
  words: string;
}

const QUOTATION = /"[^"]{1,600}"|“[^“”]{1,600}”|「[^「」]{1,600}」|(?<![\w§])'[^']{8,600}'(?!\w)/;
const CODE_SPAN = /``.{1,600}?``|`[^`]{1,600}`/;
const URL = /\bhttps?:\/\/[^\s<>()"'`，。；）]*[\w/=#]/;
const FILE_NAME = /(?<![\w./@~-])(?:[\w./@~-]*[\w])?\.[a-z][a-z\d]{0,9}(?![\w/-]|\.\w)/;
const ROOTED_PATH = /(?<![\w./@~-])[.~]{0,2}\/[a-z_.][\w./@-]*[\w/]/;
const LITERALS = everywhere(anyOf(CODE_SPAN, QUOTATION, URL, FILE_NAME, ROOTED_PATH));

const FILE_PATH =
  /^(?:[a-z]:)?(?!.*\\\.)[^\s*?<>|:(){}=,;$]*(?:\.[a-z][a-z\d]{0,9}|\b(?:Makefile|Dockerfile|LICENSE))$/i;
/** A bare dotted name is as often a property (`user.id`) as a file, so it needs an ending that files have. */
const FILE_ENDING = new RegExp(
  `(?:^|\\.)(?:${`[cm]?[jt]sx? json[cl5]? ndjson ya?ml toml ini cfg conf env lock xml html? s?css less svg png jpe?g gif
    pdf mdx? rst txt csv tsv parquet xlsx? docx? pptx? log db sqlite3? sql py ipynb go mod rs java kts? gradle scala rb
    php cs csproj swift dart exs? lua zig [ch] [ch]pp cc sh bash zsh ps1 bat vue svelte astro proto graphql prisma tf
    tex zip gz tgz tar pkl pt pth npy npz onnx bin h5 ckpt safetensors \\w+ignore \\w+rc Makefile Dockerfile LICENSE`
    .split(/\s+/)
    .join('|')})$`,
);
const PRODUCT_NAME = /^(?:node|next|nuxt|vue|react|three|d3|chart|express|nest)\.js$/i;

export function toProse(text: string): Prose {
  const words = text
    .replace(/[§¶]/g, '#')
    .replace(LITERALS, (found) => (/^["“「']/.test(found) ? '¶' : '§').repeat(found.length));
  return { text, words };
}

export function sliceProse(prose: Prose, start: number, end?: number): Prose {
  return { text: prose.text.slice(start, end), words: prose.words.slice(start, end) };
}

/** The code spans, paths and URLs, without backticks. */
export function literalsOf(prose: Prose): string[] {
  return [...prose.words.matchAll(/§+/g)].map((match) =>
    prose.text
      .slice(match.index, match.index + match[0].length)
      .replace(/^`+|`+$/g, '')
      .trim(),
  );
}

/** The literals that name a file, without a line number. */
export function pathsOf(prose: Prose): string[] {
  const names = literalsOf(prose).map((literal) => literal.replace(/:\d[\d:,-]*$/, ''));
  return names.filter((name) => name.length < 300 && FILE_PATH.test(name) && isFileName(name));
}

function isFileName(name: string): boolean {
  const baseName = name.slice(name.search(/[^/\\]*$/));
  const isBareEnding = /^\.(?:[a-z]{1,2}|\w+\.\w+|json|yaml|html|css|tsx|csv|txt|xml)$/.test(name);
  return FILE_ENDING.test(baseName) && !isBareEnding && !PRODUCT_NAME.test(name);
}
