/** A navigation can cut a look at the page short, and `expect.poll` would give up at that error. */
export async function reread<Seen>(look: () => Seen | Promise<Seen>, tries = 5): Promise<Seen> {
  try {
    return await look();
  } catch (error) {
    if (tries <= 1 || !/context was destroyed|Frame was detached|Cannot find context/i.test(String(error))) throw error;
    return reread(look, tries - 1);
  }
}
