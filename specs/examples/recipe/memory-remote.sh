zibby memory remote add aws://my-bucket/team/proj/main   # BYO (S3 / GCS / DoltHub / file:///)
zibby memory remote use --hosted                         # OR Zibby-managed S3 (signed-in only)
