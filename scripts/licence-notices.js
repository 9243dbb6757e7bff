import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^[^\0].*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)/i;
const README_LICENCE = /^#+ licen[cs]e$([\s\S]*copyright[\s\S]*)/im;

/** A bundler plugin that writes the licence of every bundled package to one file, and fails if one has none. */
export function licenceNotices(fileName) {
  return {
    name: 'licence-notices',
    generateBundle(_options, bundle) {
      const modules = Object.values(bundle).flatMap((output) => output.moduleIds ?? []);
      const folders = new Set(modules.flatMap((id) => PACKAGE_FOLDER.exec(id) ?? []));
      const notices = [...folders].map(noticeOf).sort();
      const source = ['saydid bundles the following packages.', ...notices].join(`\n\n${'-'.repeat(80)}\n\n`);
      this.emitFile({ type: 'asset', fileName, source: `${source}\n` });
    },
  };
}

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = licenceTexts(name, folder);
  if (texts.length === 0) throw new Error(`${name} is bundled, and has no licence text to ship with it.`);
  return [`${name} ${version} (${license})`, ...texts.map((text) => text.trim())].join('\n\n');
}

/** Some packages have their licence only in the README, and some only in their repository, from where we copied it. */
function licenceTexts(name, folder) {
  const files = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  if (files.length > 0) return files.map((file) => readFileSync(join(folder, file), 'utf8'));
  const copied = join('scripts', 'licences', `${name}.txt`);
  if (existsSync(copied)) return [readFileSync(copied, 'utf8')];
  return README_LICENCE.exec(readFileSync(join(folder, 'README.md'), 'utf8'))?.slice(1) ?? [];
}
