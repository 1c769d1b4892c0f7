declare module "jstat" {
  const jStat: {
    readonly studentt: {
      cdf(t: number, freedom: number): number;
    };
  };
  export default jStat;
}
