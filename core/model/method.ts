/** The ways of bringing a fitted value back to y's own scale. The first is the default. */
export const BACK_TRANSFORMS = ['forecast', 'normal', 'smearing', 'naive'] as const;
export type BackTransform = (typeof BACK_TRANSFORMS)[number];

export const BACK_TRANSFORM_NAMES: Record<BackTransform, string> = {
  forecast: 'Forecast variance',
  normal: 'Normal errors',
  smearing: 'Smearing',
  naive: 'Plain inverse',
};
