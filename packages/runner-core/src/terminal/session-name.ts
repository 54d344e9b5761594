/** The engine and the folder, as in `claude-api`, then `claude-api-2`. Always a valid agent name. */
export const sessionName = (engine: string, dir: string, isTaken: (name: string) => boolean): string => {
  const folder = (dir.split(/[/\\]/).findLast((part) => part !== "") ?? "").normalize("NFKD").replace(/\p{M}/gu, "");
  const words = folder.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const base = [engine, ...words].join("-").slice(0, 48).replace(/-$/, "");
  let name = base;
  for (let count = 2; isTaken(name); count++) name = `${base}-${count}`;
  return name;
};
