export default async function Tools(): Promise<string> {
  const tools: { name: string }[] = await (await fetch("/api/tools")).json();
  return tools.map((tool) => tool.name).join(", ");
}
