# kubectl apply -k deploy. docs/operations.md says what to do first.
# Settings go in this file or in the secret. Percent-encode a password of your own in REDIS_URL.
#
# The manual's commands for backup and restore run in Redis's container. It has the password set,
# Redis at 127.0.0.1:6379, and /data for DATA. It has no rclone, so leave ARCHIVE unset there, and
# run the rclone commands afterwards from any machine that reaches the bucket.
#
# To back up, run the commands with BACKUP=/data/games.rdb in this shell. Fetch the file under a
# new name with `kubectl cp`, and then remove it from /data:
#   kubectl -n three58 exec -it redis-0 -- sh
# To restore, scale the API, the workers and Redis to 0, and mount the claim games-redis-0 in a pod
# of Redis's image. The games are in that claim, so deleting it or the namespace deletes them all.
# To upgrade from 1.x, run this and then deploy as usual:
#   kubectl -n three58 scale deploy api worker --replicas 0
# The new pods convert the games before they serve. If a pod is restarted meanwhile, it carries on.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: three58
resources:
  - kubernetes/api.yaml
  - kubernetes/worker.yaml
  - kubernetes/redis.yaml
images:
  - name: three58
    newName: registry.example.com/three58
    newTag: 3.0.0
# Generated names change with the content, so an edit here rolls the pods that use it.
configMapGenerator:
  - name: settings
    literals:
      # Add your own settings here.
      - THREE58_LOG_LEVEL=info
      # Without an archive, finished games stay in Redis. Its AWS_* keys go in the secret.
      # - THREE58_ARCHIVE_URL=s3://BUCKET/PREFIX
  - name: redis
    files: [redis.conf]
