import type { Fix } from '../../notice/notice';
import type { Context } from '../result';

/** The one-click step to another kind of model, which `label` names. */
export const otherKind = (kind: string, label: string, { modelId: id }: Context): Fix[] => [
  { label: `Use ${label}`, command: 'setKind', args: { id, kind } },
];
