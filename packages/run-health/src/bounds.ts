// What keeps a run's facts small however many events arrive.

export const maxOperations = 64;
export const maxParkIds = 64;
export const maxGaps = 16;
export const maxTextLength = 4096;
export const maxKeyLength = 256;
