/** One table's claim to hold a stream or a long poll. */
export class StreamClaim {
    /**
     * @param {string} url
     * @param {number} most
     * @param {() => void} onChange
     */
    constructor(url: string, most: number, onChange: () => void);
    isAllowed: boolean;
    /** Go ahead of every other table. */
    renew: () => void;
    /** Let another table have the connection, until this claim is renewed. */
    release: () => void;
    end(): void;
    #private;
}
export type Use = {
    host: string;
    at: number;
};
