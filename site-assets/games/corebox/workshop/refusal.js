/** Something that was not done, and why. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string[]} reasons
   */
  constructor(message, reasons) {
    super(message);
    this.reasons = reasons;
  }
}
