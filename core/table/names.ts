/** `name`, or the first of name_2, name_3 and so on that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let count = 2; isTaken(free); count++) free = `${name}_${count}`;
  return free;
}

/** On one line, and without the backticks that quote names in formulas. */
export const cleanName = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replaceAll('`', "'")
    .trim();

export const defaultName = (position: number): string => `column${position + 1}`;
