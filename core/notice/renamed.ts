import type { Notice } from './notice';

/** The ways in which a notice first names its column. A name elsewhere in it could be any word, or a cell's text. */
const OPENINGS = [/^In /, /^The \w+ in /, /^/];

/** A notice about one column, once that has another name. Its `doubt.chosen` stays, as the key that settles it. */
export function withColumnRenamed(notice: Notice, from: string, to: string): Notice {
  const { message, doubt } = notice;
  if (doubt?.column !== from) return notice;
  for (const opening of OPENINGS) {
    const before = opening.exec(message)?.[0];
    if (before !== undefined && [' ', ','].some((next) => message.startsWith(before + from + next)))
      return { ...notice, message: before + to + message.slice(before.length + from.length) };
  }
  return notice;
}
