/** The items of a typed list. Semicolons part them; so do commas, where there is no semicolon. */
export const listIn = (text: string): string[] =>
  text
    .split(text.includes(';') ? ';' : ',')
    .map((item) => item.trim())
    .filter(Boolean);
