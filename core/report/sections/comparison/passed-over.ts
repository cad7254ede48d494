import type { Notice } from '../../../notice/notice';
import type { Project } from '../../../project/project';
import type { ProjectVerdict } from '../../../project/validation/verdict';
import { namesOf } from './board-notices';

/** "Find the best model" and the verdict choose by different rules, so each must own up when the other disagrees. */
export function passedOverNotices(
  project: Project,
  { judged: [best], passedOver }: ProjectVerdict,
): Notice[] {
  if (!passedOver) return [];
  const [found, first] = [passedOver, best].map((entry) => namesOf(project, [entry]));
  const advice = passedOver.isClose
    ? 'The gap is within one standard error, so either is a fair choice.'
    : 'The gap is more than one standard error.';
  const message = `Find the best model chose ${found}, but the leaderboard’s verdict is ${first}, which has the least error on its left-out rows. The search does not go by that figure alone, as the least of many is partly luck. ${advice}`;
  return [{ code: 'found-is-not-verdict', tone: 'info', message }];
}
