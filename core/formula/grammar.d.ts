declare module '*.peggy' {
  export function parse(text: string, options: { startRule: string }): unknown;
}
