import type { Notice } from '../notice/notice';
import type { Extent, NumberColumn } from '../table/table';
import { rereadFix } from './settings';

export const mayBeIdentifiers = (extent?: Extent): boolean =>
  !!extent && extent.min >= 1e14 && extent.max > Number.MAX_SAFE_INTEGER && extent.max < 1e24;

export function identifierNotices({ name, kind, extent }: NumberColumn): Notice[] {
  if (kind !== 'numeric' || !mayBeIdentifiers(extent)) return [];
  const message = `${name} has numbers of more than 15 digits, whose last digits cannot be kept. If they are identifiers, read them as categories.`;
  return [
    {
      code: 'long-numbers',
      message,
      fixes: [rereadFix('Read as categories', { columns: [{ name, kind: 'categorical' }] })],
    },
  ];
}
