// The lessons that come with the page. Each is fetched when it is chosen.

import index from "../../lessons/index.json";

export const lessons: { title: string; about: string }[] = index;

export async function loadLesson(number: number): Promise<string> {
  return ((await import(`../../lessons/${index[number]?.name ?? ""}.md`)) as { default: string }).default;
}
