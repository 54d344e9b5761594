export interface CatalogueTool {
  readonly name: string;
  /** Every agent has a base tool without declaring it. */
  readonly base?: boolean;
  /** The connector that the tool writes through. Such a call needs the owner's consent for its repository. */
  readonly writes?: { readonly connector: string };
  /** Tools without which this one makes little sense. Only the lint reads it. */
  readonly needs?: ReadonlyArray<string>;
}

export type Catalogue = ReadonlyArray<CatalogueTool>;

export const findTool = (catalogue: Catalogue, name: string): CatalogueTool | undefined =>
  catalogue.find((tool) => tool.name === name);
