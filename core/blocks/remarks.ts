/** Words about something that the user can take off a chart. `otherwise` stands in for them when it is gone. */
interface Conditional {
  about: 'bands' | 'points' | 'colour';
  text: string;
  otherwise?: string;
}

export type Remark = string | Conditional;
export type Feature = Conditional['about'];
/** A chart's note. */
export type Remarks = string | readonly Remark[];

const about =
  (feature: Feature) =>
  (text: string, otherwise?: string): Remark => ({ about: feature, text, otherwise });

export const aboutBands = about('bands');
export const aboutPoints = about('points');
export const aboutColour = about('colour');

/** The remarks that apply, as one note. */
export function remarksOf(...parts: (Remark | Remarks | false | 0 | undefined)[]): Remarks | undefined {
  const remarks = parts.flatMap((part) => part || []);
  return remarks.every((each) => typeof each === 'string') ? remarksText(remarks) : remarks;
}

/** The note of a chart that lacks these features. */
export const remarksText = (remarks: Remarks = [], lacking: readonly Feature[] = []): string | undefined =>
  [remarks]
    .flat()
    .map((each) =>
      typeof each === 'string' ? each : lacking.includes(each.about) ? each.otherwise : each.text,
    )
    .filter(Boolean)
    .join(' ') || undefined;
