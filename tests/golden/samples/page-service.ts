import { BadRequestException, NotFoundException } from "@nestjs/common";

export class PageService {
  constructor(private pageRepo: PageRepo, private events: EventEmitter) {}

  async rename(pageId: string, title: string) {
    const x = await this.pageRepo.findById(pageId);
    if (!x) {
      throw new NotFoundException("Page not found");
    }
    if (x.deletedAt) {
      throw new BadRequestException("Page is deleted");
    }
    await this.pageRepo.updatePage({ title }, x.id);
    this.events.emit("page.renamed", { spaceId: x.spaceId });
    return x;
  }
}
