export const escapeHtml = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

const TEX_WORDS = new Map([
  ['\\', '\\textbackslash{}'],
  ['~', '\\textasciitilde{}'],
  ['^', '\\textasciicircum{}'],
  ['<', '\\textless{}'],
  ['>', '\\textgreater{}'],
  ['|', '\\textbar{}'],
]);

/** For TeX's text mode, as in `\text{…}`. */
export const escapeTex = (text: string): string =>
  text
    .replace(/\p{Cc}+/gu, ' ')
    .replace(/[\\~^<>|{}$&#_%]/g, (character) => TEX_WORDS.get(character) ?? `\\${character}`);

const TEX_CHARACTERS = new Map([...TEX_WORDS].map(([character, word]) => [word, character]));

export const unescapeTex = (tex: string): string =>
  tex.replace(/\\text[a-z]+\{\}|\\./g, (word) => TEX_CHARACTERS.get(word) ?? word.slice(1));
