import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { escapeHtml } from '../../core/blocks/escape';

/** Any but the everyday Latin, Greek and Cyrillic letters and the signs that the bundled font has. */
const UNBUNDLED =
  /[^\n -~\u00a0-\u0148\u014a-\u017fȳ\u0391-\u03c9\u0400-\u045f\u2010-\u2026\u2070-\u208e€−√∞≈≤≥]/u;
const LABEL = /(<text\b[^>]*>)([^<]*)(?=<\/text>)/g;

export const needsSystemFonts = (svg: string): boolean => UNBUNDLED.test(svg);

/** The installed font that has the most of a text's characters. There is none without fontconfig. */
async function fontFor(characters: string): Promise<{ file: string; family: string } | undefined> {
  const pattern = `sans-serif:color=false:charset=${characters}`;
  const found = await promisify(execFile)('fc-match', ['--format=%{file}\n%{family[0]}', pattern]).catch(
    () => undefined,
  );
  const [file, family] = found?.stdout.split('\n') ?? [];
  return family ? { file, family } : undefined;
}

/** resvg shapes a label in one font, so each label that the bundled font cannot draw is given one that can. */
export async function withSystemFonts(svg: string): Promise<{ svg: string; files: string[] }> {
  const families = new Map<string, string>();
  const files = new Set<string>();
  for (const text of new Set(Array.from(svg.matchAll(LABEL), (match) => match[2]).filter(needsSystemFonts))) {
    const font = await fontFor(Array.from(text, (sign) => sign.codePointAt(0)?.toString(16)).join(' '));
    if (!font) continue;
    families.set(text, font.family);
    files.add(font.file);
  }
  const labelled = svg.replace(LABEL, (label, opening: string, text: string) => {
    const family = families.get(text);
    return family ? `${opening}<tspan font-family="'${escapeHtml(family)}'">${text}</tspan>` : label;
  });
  return { svg: labelled, files: [...files] };
}
