/** What every side of a race shares. */
export type Setup = {
  /** The repository. */
  root: string;
  /** A throwaway folder for the projects. */
  folder: string;
  zibby: string;
  browser: string;
  base: string;
  workers: number;
};
