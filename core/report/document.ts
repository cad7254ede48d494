import { attempt, InputError } from '../notice/notice';
import type { Project } from '../project/project';
import { heading, noticeBlocks, type Block } from './block';

export interface Section {
  /** Saved in projects, so it must not change. */
  id: string;
  title: string;
  byDefault: boolean;
  /** Without the section's own heading; inner headings are level 3. No blocks means no section. */
  blocks(project: Project): Block[];
}

/** In their default order: verdict, data, leaderboard, the chosen model, its checks, validation, predictions, methods. */
export const SECTIONS: readonly Section[] = [];

/** A section under its heading. Bad input in one section is a notice there, and spoils no other. */
export function sectionBlocks(project: Project, section: Section): Block[] {
  const result = attempt(() => section.blocks(project));
  const blocks =
    result instanceof InputError ? noticeBlocks([{ code: 'section', message: result.message }]) : result;
  return blocks.length ? [heading(2, section.title), ...blocks] : [];
}
