import { type Doubt, doubtNotice } from '../notice/doubt';
import type { Notice } from '../notice/notice';
import { type Kind, rereadFix } from './settings';

const NOUNS: Record<Kind, string> = { numeric: 'numbers', categorical: 'categories', date: 'dates' };

export type Grounds = Pick<Doubt, 'code' | 'why' | 'isOpen' | 'rows'>;

/** A column was read as one kind, and could be another. */
export const kindNotice = (name: string, kind: Kind, other: Kind, grounds: Grounds): Notice =>
  doubtNotice({
    ...grounds,
    chosen: `${name} was read as ${NOUNS[kind]}`,
    other: rereadFix(`Read as ${NOUNS[other]}`, { columns: [{ name, kind: other }] }),
    column: name,
  });
