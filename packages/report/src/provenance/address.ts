export const isUrl = (address: string) => /^https?:\/\//.test(address);

/** An input's path or URL as it may be shown to others. */
export function withoutPassword(address: string): string {
  if (!isUrl(address)) return address;
  return Object.assign(new URL(address), { username: "", password: "" }).href;
}
